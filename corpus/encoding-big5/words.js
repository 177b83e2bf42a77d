var words = "許功";
