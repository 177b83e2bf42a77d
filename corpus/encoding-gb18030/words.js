var words = "𠀀字";
