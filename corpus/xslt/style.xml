<html xsl:version="1.0" xmlns:xsl="http://www.w3.org/1999/XSL/Transform">
  <body><h1><xsl:value-of select="count(//fund)"/> funds</h1></body>
</html>
