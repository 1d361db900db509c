web: spite serve --host 0.0.0.0 --proxies 1
