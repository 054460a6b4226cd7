//go:build !js

// Reference writes docs/operations.md from the catalog.
package main

//go:generate go run . ../../docs/operations.md

import (
	"fmt"
	"log"
	"os"
	"reflect"
	"strings"
	"time"

	"github.com/interlock/interlock/control"
	"github.com/interlock/interlock/internal/catalog"
	"github.com/interlock/interlock/locales"
)

func main() {
	if len(os.Args) != 2 {
		log.Fatal("usage: reference FILE")
	}
	if err := os.WriteFile(os.Args[1], []byte(page()), 0o644); err != nil {
		log.Fatal(err)
	}
}

const introduction = `<!-- Generated from internal/catalog. Run: go generate ./tools/reference -->

# Operations

An operation is something that a [plugin](plugins.md#calling-the-console) or an [MCP client](mcp.md) can ask the host to do. The console itself calls the same ones. Arguments are one JSON object, with no unknown or repeated key. In a result, a name that ends in a question mark may be absent. [Getting started](start.md#words) explains the other words.

Each operation has a risk. A read or a write runs without asking. A dangerous call needs ` + "`confirm: true`" + `, and from a plugin it also needs [the user's consent](plugins.md#expect-a-prompt).

| Operation | Risk | What it does |
| --- | --- | --- |
`

func page() string {
	operations := catalog.Public()
	var b strings.Builder
	b.WriteString(introduction)
	for _, op := range operations {
		risk := string(op.Risk)
		if op.Escalation != "" {
			risk += ", sometimes dangerous"
		}
		anchor := strings.ToLower(strings.ReplaceAll(op.ID, "/", ""))
		fmt.Fprintf(&b, "| [`%s`](#%s) | %s | %s |\n", op.ID, anchor, risk, op.Description.In(locales.English))
	}
	for _, op := range operations {
		summary := fmt.Sprintf("%s Risk: %s. %s", op.Description.In(locales.English), op.Risk, op.Escalation)
		fmt.Fprintf(&b, "\n## %s\n\n%s\n\n", op.ID, strings.TrimSpace(summary))
		if len(op.Params) > 0 {
			b.WriteString("| Argument | Type | Meaning |\n| --- | --- | --- |\n")
			for _, p := range op.Params {
				fmt.Fprintf(&b, "| `%s` | %s | %s |\n", p.Name, typeOf(p), p.Doc)
			}
			b.WriteString("\n")
		}
		fmt.Fprintf(&b, "Result: `%s`\n", shape(op.Result))
	}
	return b.String()
}

func typeOf(p control.Param) string {
	text := p.Type
	switch {
	case p.Enum != nil:
		text = "one of `" + strings.Join(p.Enum, "`, `") + "`"
	case p.Max > 0 && p.Type == "string":
		text += fmt.Sprintf(" of up to %d characters", p.Max)
	case p.Max > 0:
		text += fmt.Sprintf(" up to %d", p.Max)
	}
	if !p.Required {
		text += ", optional"
	}
	return text
}

// shape sketches a type's JSON form, as in { sessions: [{ id, title }] }.
func shape(t reflect.Type) string {
	switch {
	case t.Kind() == reflect.Pointer:
		return shape(t.Elem())
	case t.Kind() == reflect.Slice:
		return "[" + shape(t.Elem()) + "]"
	case t.Kind() != reflect.Struct || t == reflect.TypeFor[time.Time]():
		return ""
	}
	var members []string
	for _, field := range reflect.VisibleFields(t) {
		name, options, _ := strings.Cut(field.Tag.Get("json"), ",")
		// HTML is rendered for the console's page alone.
		if field.Anonymous || name == "html" || name == "-" {
			continue
		}
		if options == "omitempty" || options == "omitzero" {
			name += "?"
		}
		members = append(members, strings.TrimSuffix(name+": "+shape(field.Type), ": "))
	}
	if members == nil {
		return "{}"
	}
	return "{ " + strings.Join(members, ", ") + " }"
}
