// Package jsonwalk copies a user's JSON token by token, so that its values can change while its shape and order stay.
package jsonwalk

import (
	"bytes"
	"errors"
	"io"

	"github.com/go-json-experiment/json/jsontext"
)

// Token is one token with its place in the document.
type Token struct {
	jsontext.Token
	// Container is the kind of the object or array that holds a key or a plain value.
	Container jsontext.Kind
	IsKey     bool
}

// Rewrite returns what write puts out for each token. It takes repeated keys and invalid UTF-8, which are the caller's to refuse.
func Rewrite(doc jsontext.Value, write func(Token, *jsontext.Encoder) error) (jsontext.Value, error) {
	lenient := []jsontext.Options{jsontext.AllowInvalidUTF8(true), jsontext.AllowDuplicateNames(true)}
	var out bytes.Buffer
	decoder, encoder := jsontext.NewDecoder(bytes.NewBuffer(doc), lenient...), jsontext.NewEncoder(&out, lenient...)
	for {
		token, err := decoder.ReadToken()
		if errors.Is(err, io.EOF) {
			return bytes.TrimSpace(out.Bytes()), nil
		} else if err != nil {
			return nil, err
		}
		container, length := decoder.StackIndex(decoder.StackDepth())
		isKey := token.Kind() == jsontext.KindString && container == jsontext.KindBeginObject && length%2 == 1
		if err := write(Token{token, container, isKey}, encoder); err != nil {
			return nil, err
		}
	}
}
