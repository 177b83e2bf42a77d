<?xml version="1.0"?>
<?xml-stylesheet type="text/xsl" href="style.xml"?>
<funds><fund/><fund/></funds>
