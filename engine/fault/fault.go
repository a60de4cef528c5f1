// Package fault holds the errors that are safe to show to whoever caused them.
// Any other error is internal: it is logged, and the caller learns only that it happened.
package fault

import (
	"errors"
	"fmt"
	"net/http"
	"strings"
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
	// others are further mistakes in the same input.
	others []Error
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
	var placed []error
	for _, each := range inner.Each() {
		each.Field = strings.TrimSuffix(path+"."+each.Field, ".")
		placed = append(placed, &each)
	}
	return All(placed...)
}

// All reads as the first of errs, and keeps one mistake for each other field, so that a form can show them together.
// An error that is no fault is returned alone.
func All(errs ...error) error {
	var mistakes []Error
	for _, err := range errs {
		if f, ok := As(err); ok {
			mistakes = append(mistakes, f.Each()...)
		} else if err != nil {
			return err
		}
	}
	if len(mistakes) == 0 {
		return nil
	}
	first, seen := mistakes[0], map[string]bool{mistakes[0].Field: true}
	for _, other := range mistakes {
		if !seen[other.Field] {
			first.others, seen[other.Field] = append(first.others, other), true
		}
	}
	return &first
}

// Each returns this mistake and those that All put with it.
func (e *Error) Each() []Error {
	alone := *e
	alone.others = nil
	return append([]Error{alone}, e.others...)
}

// Items checks every item of the list at a path.
func Items[T any](path string, items []T, check func(*T) error) error {
	errs := make([]error, len(items))
	for i := range items {
		errs[i] = Under(fmt.Sprint(path, ".", i), check(&items[i]))
	}
	return All(errs...)
}
