var words = "똠한";
