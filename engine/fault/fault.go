// Package fault holds the errors that are safe to show to whoever caused them.
// Any other error is internal: it is logged, and the caller learns only that it happened.
package fault

import (
	"errors"
	"fmt"
	"net/http"
)

// Class says whose move it is, with the HTTP status that means the same.
type Class int

// The classes of fault.
const (
	ClassInvalid         Class = http.StatusBadRequest
	ClassUnauthenticated Class = http.StatusUnauthorized
	ClassForbidden       Class = http.StatusForbidden
	ClassNotFound        Class = http.StatusNotFound
	ClassConflict        Class = http.StatusConflict
	ClassTooLarge        Class = http.StatusRequestEntityTooLarge
	ClassBusy            Class = http.StatusTooManyRequests
	ClassUnavailable     Class = http.StatusServiceUnavailable
)

// Status is the class as an HTTP status.
func (c Class) Status() int { return int(c) }

// Error says what is wrong and how to mend it.
type Error struct {
	Class   Class
	Code    string
	Message string
	// Field is the dotted path of the value at fault, such as "members.2.role", if one is.
	Field string
}

func (e *Error) Error() string {
	if e.Field == "" {
		return e.Message
	}
	return e.Field + ": " + e.Message
}

// New makes a fault with a formatted message.
func New(class Class, code, format string, args ...any) *Error {
	return &Error{Class: class, Code: code, Message: fmt.Sprintf(format, args...)}
}

// Field reports a bad value at a dotted path.
func Field(path, format string, args ...any) *Error {
	err := New(ClassInvalid, "invalid_field", format, args...)
	err.Field = path
	return err
}

// NotFound reports that the named thing does not exist.
func NotFound(noun, name string) *Error {
	return New(ClassNotFound, "not_found", "There is no %s %q.", noun, name)
}

// As returns the fault in err's chain.
func As(err error) (*Error, bool) {
	return errors.AsType[*Error](err)
}

// Under places a validation error beneath a parent path. It passes nil through.
func Under(path string, err error) error {
	if err == nil {
		return nil
	}
	inner, ok := As(err)
	if !ok {
		return Field(path, "%s", err)
	}
	outer := *inner
	outer.Field = path
	if inner.Field != "" {
		outer.Field += "." + inner.Field
	}
	return &outer
}
