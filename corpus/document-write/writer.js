document.write("<em>external</em>");
