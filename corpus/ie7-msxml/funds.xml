<?xml version="1.0" encoding="gb2312"?>
<funds>
  <fund code="000001"><name> 华夏成长 </name></fund>
  <fund code="000002"><name>中海可转债</name></fund>
</funds>
