package api

import (
	"maps"
	"net/url"
	"slices"

	"usher/engine/fault"
	"usher/engine/room/config"
	"usher/handlers/download"
)

// Config exports and imports all settings.
type Config struct{ Service *config.Service }

// Get returns the file.
func (h Config) Get(c Call) error { return download.Settings(c, h.Service) }

// Put imports a file, and returns the diff.
func (h Config) Put(c Call) error {
	options, err := c.importOptions()
	if err != nil {
		return err
	}
	file, err := c.Body(config.MaxBytes)
	if err != nil {
		return err
	}
	return c.OK(h.Service.Import(c.Request().Context(), c.Caller.Subject, file, options))
}

// importOptions is strict, because a dry run that is mistyped must not become an import.
func (c Call) importOptions() (options config.Options, err error) {
	query, err := url.ParseQuery(c.QueryString())
	if err != nil {
		return options, fault.New(fault.ClassInvalid, "malformed_query", "The query cannot be read. Join its parameters with &.")
	}
	switches := map[string]*bool{"dryRun": &options.DryRun, "prune": &options.Prune}
	for _, name := range slices.Sorted(maps.Keys(query)) {
		switch value := query.Get(name); {
		case len(query[name]) > 1:
			return options, fault.Field(name, "Give this parameter once.")
		case name == "expect" && value != "":
			options.Expect = value
		case switches[name] == nil:
			return options, fault.Field(name, "Use dryRun, prune, or expect with the digest of a dry run.")
		default:
			if *switches[name], err = fault.ParseBool(name, value); err != nil {
				return options, err
			}
		}
	}
	return options, nil
}
