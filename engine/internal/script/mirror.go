package script

import (
	"reflect"
	"strings"
	"sync"
	"time"
	"unicode"

	"go.starlark.net/starlark"

	"github.com/handofflint/handofflint/engine/handoff"
	"github.com/handofflint/handofflint/engine/tree"
)

// mirror shows a Go value to a script, with its fields in snake case and None for what
// is not stated. So scripts and Go rules read one model, and neither can fall behind.
func (c *call) mirror(value any) starlark.Value {
	switch value := value.(type) {
	case *tree.Node:
		return c.node(value)
	case tree.Box:
		if value == tree.NoBox {
			return starlark.None
		}
		return starlark.Bool(value == tree.Checked)
	case time.Time:
		if value.IsZero() {
			return starlark.None
		}
		return starlark.MakeInt64(value.Unix())
	}
	switch v := reflect.ValueOf(value); v.Kind() {
	case reflect.Bool:
		return starlark.Bool(v.Bool())
	case reflect.Int:
		return starlark.MakeInt64(v.Int())
	case reflect.Float64:
		return starlark.Float(v.Float())
	case reflect.String:
		if v.Len() > 0 {
			return starlark.String(v.String())
		}
	case reflect.Pointer:
		if !v.IsNil() {
			return c.mirror(v.Elem().Interface())
		}
	case reflect.Slice:
		return c.mirrorList(v)
	case reflect.Struct:
		if stated, isValue := valueIn(v); !isValue || stated.Stated() {
			return c.mirrorStruct(v)
		}
	}
	return starlark.None
}

// mirrorList keeps an entry without text, such as a blocker that has only an owner, so that a list never holds None.
func (c *call) mirrorList(list reflect.Value) starlark.Value {
	values := make([]starlark.Value, list.Len())
	for i := range values {
		if element := list.Index(i); element.Kind() == reflect.Struct {
			values[i] = c.mirrorStruct(element)
		} else {
			values[i] = c.mirror(element.Interface())
		}
	}
	return starlark.NewList(values)
}

func (c *call) mirrorStruct(v reflect.Value) starlark.Value {
	fields := fieldsOf(v.Type())
	attributes := make(attributes, len(fields))
	for name, index := range fields {
		attributes[name] = lazy(func() starlark.Value { return c.mirror(v.FieldByIndex(index).Interface()) })
	}
	value, isValue := valueIn(v)
	if isValue {
		attributes["text"] = constant(starlark.String(value.Text))
	}
	return newObject(snakeCase(v.Type().Name()), c, value, attributes)
}

// valueIn returns the [handoff.Value] that a struct is or embeds.
func valueIn(v reflect.Value) (handoff.Value, bool) {
	if field, ok := v.Type().FieldByName("Value"); ok && field.Anonymous {
		v = v.FieldByIndex(field.Index)
	}
	return reflect.TypeAssert[handoff.Value](v)
}

var fieldsByType sync.Map

func fieldsOf(t reflect.Type) map[string][]int {
	if known, ok := fieldsByType.Load(t); ok {
		return known.(map[string][]int)
	}
	fields := map[string][]int{}
	for _, field := range reflect.VisibleFields(t) {
		// The tables by which built-in rules check a dialect's contract are not what a document says.
		table := field.Type == reflect.TypeFor[[]handoff.Field]() || field.Type == reflect.TypeFor[*handoff.Protocol]()
		if field.IsExported() && !field.Anonymous && !table {
			fields[snakeCase(field.Name)] = field.Index
		}
	}
	fieldsByType.Store(t, fields)
	return fields
}

func snakeCase(name string) string {
	var out strings.Builder
	for i, r := range name {
		if i > 0 && unicode.IsUpper(r) && unicode.IsLower(rune(name[i-1])) {
			out.WriteByte('_')
		}
		out.WriteRune(unicode.ToLower(r))
	}
	return out.String()
}
