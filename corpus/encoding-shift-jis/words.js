var words = "表ソ";
