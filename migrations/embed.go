// Package migrations holds the database schema as numbered goose migrations.
package migrations

import "embed"

// Files are the migrations, which store.Open applies in order.
//
//go:embed *.sql
var Files embed.FS
