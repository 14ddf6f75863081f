ODD = [
    'say "hi"',
    r"C:\new\N",
    "two\nlines",
    "<img src=x onerror=alert(1)>&amp;",
    "$a$ and {{ 7 * 7 }}",
    "温度 مرحبا",
    "long name " * 40,
    "=1+1",
    "node",
    "it's -> a; b",
]
