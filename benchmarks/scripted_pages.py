"""The pages that the Scrapy and cluster benchmarks share, so that their figures can be compared."""

SHORT, LONG = 200, 1200
KILOBYTES = (1, 100)


def scripted_page(kilobytes: int) -> str:
    return f"<body><script>document.title = location.search</script>{('<p>' + 'word ' * 200) * kilobytes}"
