// Package bind fills a struct of Go functions from a C library.
package bind

import (
	"fmt"
	"reflect"
	"regexp"
	"slices"

	"github.com/ebitengine/purego"

	"github.com/conformance/conformance/internal/host"
)

var versionSuffix = regexp.MustCompile(`_v\d+$`)

// Load opens library and sets each field of the struct that table points to that has a tag
// c:"symbol". A field whose result is error stands for a C function that returns a status:
// 0 becomes nil, and failure makes the error for any other. Package bindtest checks the signatures.
func Load(library string, table any, failure func(call string, code int32) error) error {
	opened, err := host.OpenLibrary(library)
	if err != nil {
		return err
	}
	if err := Fill(table, opened.Symbol, failure); err != nil {
		return fmt.Errorf("%s is too old or damaged: %w", library, err)
	}
	return nil
}

// Fill is Load for functions whose addresses find gives.
func Fill(table any, find func(symbol string) (uintptr, error), failure func(call string, code int32) error) error {
	for field, value := range reflect.ValueOf(table).Elem().Fields() {
		symbol := field.Tag.Get("c")
		if symbol == "" {
			continue
		}
		address, err := find(symbol)
		if err != nil {
			return err
		}
		if field.Type.NumOut() == 0 || field.Type.Out(0) != reflect.TypeFor[error]() {
			purego.RegisterFunc(value.Addr().Interface(), address)
			continue
		}
		call := versionSuffix.ReplaceAllString(symbol, "")
		value.Set(checked(field.Type, address, func(code int32) error { return failure(call, code) }))
	}
	return nil
}

func checked(signature reflect.Type, address uintptr, failure func(int32) error) reflect.Value {
	raw := reflect.New(reflect.FuncOf(slices.Collect(signature.Ins()), []reflect.Type{reflect.TypeFor[int32]()}, false))
	purego.RegisterFunc(raw.Interface(), address)
	return reflect.MakeFunc(signature, func(arguments []reflect.Value) []reflect.Value {
		var err error
		if code := int32(raw.Elem().Call(arguments)[0].Int()); code != 0 {
			err = failure(code)
		}
		return []reflect.Value{reflect.ValueOf(&err).Elem()}
	})
}
