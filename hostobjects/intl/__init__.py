"""`Intl` and the locale-sensitive methods of ECMA-402, on the CLDR data in Babel. intl.js holds the object shapes."""
