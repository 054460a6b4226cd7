package control

import (
	"fmt"
	"maps"
	"math"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/interlock/interlock/control/ask"
	"github.com/interlock/interlock/locales"
)

// Param is one argument of an operation, as read from its struct field.
type Param struct {
	Name string
	// Type is a JSON Schema type: "string", "integer" or "boolean".
	Type     string
	Doc      string
	Required bool
	Enum     []string
	// Max bounds a string's characters or an integer's value, unless it is 0.
	Max int
}

var paramTypes = map[reflect.Kind]string{reflect.String: "string", reflect.Int: "integer", reflect.Bool: "boolean"}

// paramsOf returns one Param for each of a struct's fields, in order.
func paramsOf(args reflect.Type) ([]Param, error) {
	if args.Kind() != reflect.Struct {
		return nil, fmt.Errorf("the arguments are a %s, not a struct", args)
	}
	var params []Param
	for field := range args.Fields() {
		name, options, _ := strings.Cut(field.Tag.Get("json"), ",")
		p := Param{Name: name, Type: paramTypes[field.Type.Kind()], Doc: field.Tag.Get("doc"), Required: options != "omitempty"}
		if p.Type == "" || !field.IsExported() || name == "" || name == confirmKey {
			return nil, fmt.Errorf("field %s must be an exported string, int or bool, with a json name other than %q", field.Name, confirmKey)
		}
		if enum, ok := field.Tag.Lookup("enum"); ok {
			p.Enum = strings.Split(enum, ",")
		}
		if limit, ok := field.Tag.Lookup("max"); ok {
			var err error
			if p.Max, err = strconv.Atoi(limit); err != nil {
				return nil, fmt.Errorf("field %s: max: %w", field.Name, err)
			}
		}
		params = append(params, p)
	}
	return params, nil
}

// decodeArgs fills a struct from a JSON object. Names must match exactly, so
// no two readers of the same bytes can disagree on what they say.
func decodeArgs(raw []byte, params []Param, fields reflect.Value) error {
	members, err := decodeObject(raw)
	if err != nil {
		return err
	}
	for _, name := range slices.Sorted(maps.Keys(members)) {
		if !slices.ContainsFunc(params, func(p Param) bool { return p.Name == name }) {
			return refuse(InvalidParams, "args.unknown", "Name", quoted(name))
		}
	}
	for i, p := range params {
		if value, given := members[p.Name]; given {
			if err := p.decode(value, fields.Field(i)); err != nil {
				return err
			}
		} else if p.Required {
			return refuse(InvalidParams, "args.missing", "Name", p.Name)
		}
	}
	return nil
}

func (p Param) decode(value jsontext.Value, field reflect.Value) error {
	if field.CanInt() {
		value = plainInteger(value)
	}
	if value.Kind() == 'n' || json.Unmarshal(value, field.Addr().Interface()) != nil || field.CanInt() && field.Int() < 0 {
		return refuse(InvalidParams, "args."+p.Type, "Name", p.Name)
	}
	switch field.Kind() {
	case reflect.String:
		text := field.String()
		switch {
		case p.Enum != nil && !slices.Contains(p.Enum, text):
			return refuse(InvalidParams, "args.enum", "Name", p.Name, "Value", quoted(text), "Choices", strings.Join(p.Enum, ", "))
		case p.Required && strings.TrimSpace(text) == "":
			return refuse(InvalidParams, "args.missing", "Name", p.Name)
		case p.Max > 0 && utf8.RuneCountInString(text) > p.Max:
			return refuse(InvalidParams, "args.long", "Name", p.Name, "Max", strconv.Itoa(p.Max))
		}
	case reflect.Int:
		if p.Max > 0 && field.Int() > int64(p.Max) {
			return refuse(InvalidParams, "args.high", "Name", p.Name, "Max", strconv.Itoa(p.Max))
		}
	}
	return nil
}

// plainInteger respells 2.0 and 2e0, which JSON Schema counts as integers. Past 2^53
// a float no longer says which one was meant.
func plainInteger(value jsontext.Value) jsontext.Value {
	if f, err := strconv.ParseFloat(string(value), 64); err == nil && f == math.Trunc(f) && math.Abs(f) < 1<<53 {
		return strconv.AppendInt(nil, int64(f), 10)
	}
	return value
}

// previewArgs shows enums, numbers and booleans in full, and any other string
// only as its length.
func previewArgs(params []Param, fields reflect.Value) []ask.Fact {
	facts := make([]ask.Fact, len(params))
	for i, p := range params {
		facts[i].Name = locales.Plain(p.Name)
		if field := fields.Field(i); field.Kind() == reflect.String && p.Enum == nil {
			facts[i].Value = Length(field.String())
		} else {
			facts[i].Value = locales.Plain(fmt.Sprint(field.Interface()))
		}
	}
	return facts
}

// Length stands in for free text in a preview.
func Length(text string) locales.Text {
	return messages.Text("fact.length", "Count", strconv.Itoa(utf8.RuneCountInString(text)))
}

// quoted makes a caller's text short and inert enough for an error message.
func quoted(text string) string { return fmt.Sprintf("%.60q", text) }
