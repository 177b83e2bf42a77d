"""DOM in, result out. A page is captured once, as XML; every other format is derived from that."""
