package web

import "usher/engine/access"

// ConsoleRoute is a page as the tests see it.
type ConsoleRoute struct {
	Method, Path string
	Need         access.Permission
	Public       bool
}

func (s *Services) ConsoleRoutes() []ConsoleRoute {
	var routes []ConsoleRoute
	for _, p := range s.areas().pages() {
		routes = append(routes, ConsoleRoute{p.method, p.path, p.need, p.need == public})
	}
	return routes
}
