"""Following a site's links: the frontier, the policies that guard it, and the Crawler that works through it."""
