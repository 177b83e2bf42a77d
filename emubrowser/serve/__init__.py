"""Pages for other programs: Seaflower, Seastar and HTTP, over one coordinator."""
