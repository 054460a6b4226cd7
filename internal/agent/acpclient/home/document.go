//go:build !js

package home

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/BurntSushi/toml"
	"github.com/tailscale/hujson"
)

// Document is a file of settings: TOML, or JSON that may have comments. Its
// methods take keys joined by dots.
type Document map[string]any

// Read returns one of the user's documents, which is empty if there is none. One
// that does not parse is an error, since it may hold the user's deny rules.
func (h *Home) Read(name string) (Document, error) {
	text, err := h.ReadFile(name)
	if errors.Is(err, fs.ErrNotExist) {
		return Document{}, nil
	} else if err != nil {
		return nil, err
	}
	d, err := Parse(name, text)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", h.user.Path(name), err)
	}
	return d, nil
}

// Parse reads a document in the format that its name implies.
func Parse(name string, text []byte) (Document, error) {
	d := Document{}
	text = bytes.TrimPrefix(text, []byte("\uFEFF"))
	if path.Ext(name) == ".toml" || len(bytes.TrimSpace(text)) == 0 {
		return d, toml.Unmarshal(text, &d)
	}
	// The newline ends a comment on the last line.
	text, err := hujson.Standardize(slices.Concat(text, []byte("\n")))
	if err != nil {
		return nil, err
	}
	decoder := json.NewDecoder(bytes.NewReader(text))
	decoder.UseNumber()
	if err := decoder.Decode(&d); err != nil || d == nil {
		return nil, errors.New("not a JSON object")
	}
	return d, nil
}

// Format writes a document in the format that its name implies.
func (d Document) Format(name string) (string, error) {
	if path.Ext(name) == ".toml" {
		text, err := toml.Marshal(d)
		return string(text), err
	}
	var text strings.Builder
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	err := encoder.Encode(d)
	return text.String(), err
}

// Find returns the values at a key. A * in it stands for every member or element.
func (d Document) Find(key string) []any {
	found := []any{map[string]any(d)}
	for step := range strings.SplitSeq(key, ".") {
		var next []any
		for _, value := range found {
			if step == "*" {
				next = append(next, children(value)...)
			} else if object, _ := value.(map[string]any); object[step] != nil {
				next = append(next, object[step])
			}
		}
		found = next
	}
	return found
}

func children(value any) (all []any) {
	switch value := value.(type) {
	case []any:
		return value
	case map[string]any:
		for _, name := range slices.Sorted(maps.Keys(value)) {
			all = append(all, value[name])
		}
	}
	return all
}

// Strings returns every string at or below some keys.
func (d Document) Strings(keys ...string) (all []string) {
	var queue []any
	for _, key := range keys {
		queue = append(queue, d.Find(key)...)
	}
	for ; len(queue) > 0; queue = queue[1:] {
		if text, ok := queue[0].(string); ok {
			all = append(all, text)
		}
		queue = append(queue, children(queue[0])...)
	}
	return all
}

// Objects returns the objects at a key. Changing one changes the document.
func (d Document) Objects(key string) (all []Document) {
	for _, value := range d.Find(key) {
		if object, ok := value.(map[string]any); ok {
			all = append(all, object)
		}
	}
	return all
}

// Set gives a key a value, and makes the objects on the way to it.
func (d Document) Set(key string, value any) {
	first, rest, nested := strings.Cut(key, ".")
	if !nested {
		d[first] = value
		return
	}
	inner, ok := d[first].(map[string]any)
	if !ok {
		inner = map[string]any{}
		d[first] = inner
	}
	Document(inner).Set(rest, value)
}

// Default is Set for a key that has no value.
func (d Document) Default(key string, value any) {
	if d.Find(key) == nil {
		d.Set(key, value)
	}
}
