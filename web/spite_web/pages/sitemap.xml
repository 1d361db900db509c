<?xml version="1.0" encoding="UTF-8"?>
<urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9" xmlns:xhtml="http://www.w3.org/1999/xhtml">
{% for page in pages %}
{% for language in languages %}
<url>
<loc>{{ origin }}{{ address(language, page) }}</loc>
{% for code in languages %}
<xhtml:link rel="alternate" hreflang="{{ code }}" href="{{ origin }}{{ address(code, page) }}"/>
{% endfor %}
<xhtml:link rel="alternate" hreflang="x-default" href="{{ origin }}{{ address("", page) }}"/>
</url>
{% endfor %}
{% endfor %}
</urlset>
