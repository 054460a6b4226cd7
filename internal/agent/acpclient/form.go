//go:build !js

package acpclient

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"regexp"
	"slices"
	"strconv"

	"github.com/coder/acp-go-sdk"

	"github.com/interlock/interlock/transcript"
)

// These bound a form. One that is over them is declined, since a part left out could
// change what the rest means.
const (
	maxForm        = 128_000
	maxFields      = 64
	maxFormChoices = 500
)

var errShape = errors.New("not a form that ACP describes")

// form is a question's fields, and how their answers go back.
type form struct {
	fields []transcript.Field
	// others holds, by an Open field's name, where a value that the user wrote goes.
	others map[string]other
	secret bool
}

// other is a field that an agent adds for an answer that is not among the choices.
type other struct {
	name string
	// choice must be picked with it, if there is one.
	choice string
}

// property is a field as an elicitation's schema has it.
type property struct {
	Type, Title, Description, Format, Pattern                  string
	Minimum, Maximum, MinLength, MaxLength, MinItems, MaxItems *float64
	Default                                                    json.RawMessage
	enumeration
	Items enumeration
	Meta  struct {
		Codex struct {
			QuestionID, Role string
			IsSecret         bool
		}
	} `json:"_meta"`
}

type enumeration struct {
	Enum, EnumNames []string
	OneOf, AnyOf    []acp.EnumOption
}

// readForm keeps the properties in the agent's order, which the SDK's map would lose.
func readForm(properties json.RawMessage, required []string) (form, error) {
	f := form{others: map[string]other{}}
	if len(properties) == 0 {
		return f, nil
	}
	members := json.NewDecoder(bytes.NewReader(properties))
	if first, _ := members.Token(); first != json.Delim('{') {
		return f, errShape
	}
	seen := map[string]bool{}
	for members.More() {
		key, _ := members.Token()
		name, _ := key.(string)
		var p property
		if members.Decode(&p) != nil || name == "" || seen[name] || len(seen) == maxFields {
			return f, errShape
		}
		seen[name] = true
		field, err := p.field(name)
		if err != nil {
			return f, err
		}
		field.Required = slices.Contains(required, name)
		if f.secret = f.secret || p.Meta.Codex.IsSecret; !f.fold(field, p) {
			f.fields = append(f.fields, field)
		}
	}
	return f, nil
}

func (p property) field(name string) (transcript.Field, error) {
	field := transcript.Field{Name: name, Type: transcript.FieldType(p.Type), Title: p.Title, Description: p.Description}
	switch choices := p.choices(); {
	case p.Type == "string" && choices != nil:
		field.Type, field.Choices = transcript.OneOf, choices
	case p.Type == "string":
		field.Min, field.Max = p.MinLength, p.MaxLength
		if slices.Contains([]string{"email", "uri", "date", "date-time"}, p.Format) {
			field.Format = p.Format
		}
		// One that only JavaScript can read is left for the agent to check.
		if _, err := regexp.Compile(p.Pattern); err == nil {
			field.Pattern = p.Pattern
		}
	case p.Type == "number", p.Type == "integer":
		field.Min, field.Max = p.Minimum, p.Maximum
	case p.Type == "boolean":
	case p.Type == "array" && p.Items.choices() != nil:
		field.Type, field.Choices, field.Min, field.Max = transcript.ManyOf, p.Items.choices(), p.MinItems, p.MaxItems
	default:
		return field, errShape
	}
	if len(field.Choices) > maxFormChoices {
		return field, errShape
	}
	field.Values = defaultOf(field, p.Default)
	return field, nil
}

func (e enumeration) choices() (choices []transcript.Choice) {
	options := slices.Concat(e.OneOf, e.AnyOf)
	for i, value := range e.Enum {
		option := acp.EnumOption{Const: value}
		if i < len(e.EnumNames) {
			option.Title = e.EnumNames[i]
		}
		options = append(options, option)
	}
	for _, option := range options {
		if len(choices) <= maxFormChoices && option.Const != "" && !among(choices, option.Const) {
			choices = append(choices, transcript.Choice{
				Value: option.Const, Label: cmp.Or(option.Title, option.Const), Description: *cmp.Or(option.Description, new("")),
			})
		}
	}
	return choices
}

// defaultOf leaves out a default that is not of the field's type, or among its choices.
func defaultOf(field transcript.Field, raw json.RawMessage) (values []string) {
	var (
		text   *string
		number *float64
		truth  *bool
	)
	switch field.Type {
	case transcript.ManyOf:
		_ = json.Unmarshal(raw, &values)
	case transcript.Boolean:
		if json.Unmarshal(raw, &truth) == nil && truth != nil {
			return []string{strconv.FormatBool(*truth)}
		}
	case transcript.Number, transcript.Integer:
		if json.Unmarshal(raw, &number) == nil && number != nil {
			return []string{strconv.FormatFloat(*number, 'f', -1, 64)}
		}
	default:
		if json.Unmarshal(raw, &text) == nil && text != nil && *text != "" {
			values = []string{*text}
		}
	}
	return slices.DeleteFunc(values, func(value string) bool { return field.Choices != nil && !among(field.Choices, value) })
}

// codexOther is the choice that Codex adds for an answer in its note.
const codexOther = "None of the above"

// fold makes the last field Open, if this one is its companion: Codex marks that, and
// Claude names it.
func (f *form) fold(field transcript.Field, p property) (folded bool) {
	if len(f.fields) == 0 || field.Type != transcript.String || field.Required {
		return false
	}
	switch last := &f.fields[len(f.fields)-1]; {
	case last.Choices == nil || last.Open:
	case p.Meta.Codex.Role == "user_note" && p.Meta.Codex.QuestionID == last.Name:
		last.Choices = slices.DeleteFunc(last.Choices, func(c transcript.Choice) bool { return c.Value == codexOther })
		last.Open, f.others[last.Name] = true, other{field.Name, codexOther}
		return true
	case field.Name == last.Name+"_custom" && !last.Required:
		last.Open, f.others[last.Name] = true, other{name: field.Name}
		return true
	}
	return false
}

// content returns answers as the schema has them.
func (f form) content(answers transcript.Answers) map[string]any {
	content := map[string]any{}
	for _, field := range f.fields {
		var values []string
		for _, value := range answers[field.Name] {
			if !field.Open || among(field.Choices, value) {
				values = append(values, value)
				continue
			}
			to := f.others[field.Name]
			if earlier, ok := content[to.name].(string); ok {
				value = earlier + ", " + value
			} else if to.choice != "" {
				values = append(values, to.choice)
			}
			content[to.name] = value
		}
		switch {
		case values == nil:
		case field.Type == transcript.ManyOf:
			content[field.Name] = values
		case field.Type == transcript.Boolean:
			content[field.Name] = values[0] == "true"
		case field.Type == transcript.Number, field.Type == transcript.Integer:
			if whole, err := strconv.ParseInt(values[0], 10, 64); err == nil {
				content[field.Name] = whole
			} else if number, err := strconv.ParseFloat(values[0], 64); err == nil {
				content[field.Name] = number
			}
		default:
			content[field.Name] = values[0]
		}
	}
	return content
}
