package store

import (
	"context"
	"database/sql/driver"
	"fmt"

	"github.com/go-json-experiment/json"
	"github.com/jmoiron/sqlx"
)

// document reads and writes a typed value as a json column.
type document[T any] struct{ V T }

func asDocument[T any](value T) document[T] { return document[T]{value} }

func (d document[T]) Value() (driver.Value, error) {
	text, err := json.Marshal(d.V, json.Deterministic(true))
	return string(text), err
}

func (d *document[T]) Scan(column any) error {
	text, ok := column.([]byte)
	if !ok {
		return fmt.Errorf("read a json column: got %T", column)
	}
	return json.Unmarshal(text, &d.V)
}

// selectDocuments runs a query whose one column is json.
func selectDocuments[T any](ctx context.Context, q sqlx.QueryerContext, query string, args ...any) ([]T, error) {
	var rows []document[T]
	if err := sqlx.SelectContext(ctx, q, &rows, query, args...); err != nil {
		return nil, err
	}
	values := make([]T, len(rows))
	for i, row := range rows {
		values[i] = row.V
	}
	return values, nil
}
