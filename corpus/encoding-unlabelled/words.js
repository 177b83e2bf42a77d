var words = "基金";
