<?xml version="1.0" encoding="GBK"?>
<Funds><Fund code="01">成长混合</Fund><Fund code="02"><![CDATA[债券 <A>]]></Fund></Funds>
