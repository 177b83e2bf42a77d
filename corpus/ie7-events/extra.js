var extra = "yes";
