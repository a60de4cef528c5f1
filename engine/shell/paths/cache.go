package paths

import "usher/engine/shell/words"

// The caches are named one by one: others, such as downloaded models, are costly to fill again.
const (
	homeCaches = ".cache/pip .cache/uv .cache/go-build .cache/golangci-lint .cache/yarn .cache/pre-commit .cache/node-gyp .cache/ccache " +
		".npm/_cacache .npm/_npx .gradle/caches .cargo/registry library/developer/xcode/deriveddata " +
		"library/caches/pip library/caches/go-build library/caches/yarn library/caches/cocoapods library/caches/homebrew"
	systemCaches = "/var/lib/apt/lists /var/cache/apt /var/cache/apk /var/cache/dnf /var/cache/yum"
)

// IsCache reports whether p is in a cache that its build tool or package manager fills again by itself.
func (p Path) IsCache() bool {
	if p.Zone != Outside && p.Zone != System {
		return false
	}
	rel, isHome := inHome(p.Abs)
	return isHome && words.Any(rel, homeCaches, Within) || words.Any(p.Abs, systemCaches, Within)
}
