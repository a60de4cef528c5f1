package engine

import "usher/engine/systemone/provider"

func (a *asker) Limits() []provider.Limits {
	limits := make([]provider.Limits, len(a.profiles))
	for i, profile := range a.profiles {
		limits[i] = profile.Effective().Limits
	}
	return limits
}
