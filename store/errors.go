package store

import (
	"database/sql"
	"errors"
	"fmt"
)

// failed names the step in which err happened. It passes nil through.
func failed(step string, err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("%s: %w", step, err)
}

// failedOr is failed, but returns noRow, which may be nil, if the statement found no row.
func failedOr(step string, err, noRow error) error {
	if errors.Is(err, sql.ErrNoRows) {
		return noRow
	}
	return failed(step, err)
}
