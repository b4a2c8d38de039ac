<?xml version="1.0" encoding="utf-8"?>
<sitemapindex xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">
{% for part in parts %}
<sitemap><loc>{{ settings.SITE_URL }}{{ path_to("sitemap", part) }}</loc></sitemap>
{% endfor %}
</sitemapindex>
