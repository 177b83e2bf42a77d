"""What Internet Explorer 7 adds, by Microsoft's documentation. Only the "ie7" profile imports these modules."""
