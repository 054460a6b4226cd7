package driver

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"
)

// Query finds elements and hands them to a script.
type Query struct {
	// Path starts from the document. An empty one finds the document itself.
	Path []Step
	// Script is a JavaScript function of the elements found. Its result is
	// awaited, and comes back as JSON.
	Script string
	// Describe asks for each element's accessible description, in place of Script.
	Describe bool `json:",omitempty"`
	// Settled says that what is due has been drawn, so that a search need not wait for a frame.
	Settled bool `json:",omitempty"`
}

// Step narrows a search. One of Role, Select, Nth and Frame is set.
type Step struct {
	// Role and Name search the accessibility tree. Name is a pattern for Match.
	Role, Name string `json:",omitempty"`
	// Select is a JavaScript function from a node to an array of elements.
	Select string `json:",omitempty"`
	// Nth keeps one match. A negative one counts from the end.
	Nth *int `json:",omitempty"`
	// Frame moves from an iframe to its document.
	Frame bool `json:",omitempty"`
}

// DOM is a browser's way to reach nodes, which it knows by handles of type H.
type DOM[H any] interface {
	Document() (H, error)
	ByRole(root H, role, name string) ([]H, error)
	Select(root H, script string) ([]H, error)
	Content(iframe H) (H, error)
	Call(document H, script string, nodes []H) (json.RawMessage, error)
}

// Describer is a DOM that can read accessible descriptions.
type Describer[H any] interface {
	Description(node H) (string, error)
}

// Run answers a query.
func Run[H any](dom DOM[H], query Query) (json.RawMessage, error) {
	document, err := dom.Document()
	if err != nil {
		return nil, err
	}
	nodes := []H{document}
	for _, step := range query.Path {
		switch {
		case step.Nth != nil:
			nodes = nth(nodes, *step.Nth)
		case step.Frame && len(nodes) > 1:
			err = errors.New("more than one frame matches")
		case step.Frame && len(nodes) == 1:
			document, err = dom.Content(nodes[0])
			nodes = []H{document}
		default:
			nodes, err = descend(dom, nodes, step)
		}
		if err != nil {
			return nil, err
		}
	}
	if query.Describe {
		return descriptions(dom, nodes)
	}
	return dom.Call(document, query.Script, nodes)
}

func descriptions[H any](dom DOM[H], nodes []H) (_ json.RawMessage, err error) {
	describer, ok := dom.(Describer[H])
	if !ok {
		return nil, fmt.Errorf("accessible descriptions in this browser: %w", errors.ErrUnsupported)
	}
	texts := make([]string, len(nodes))
	for i, node := range nodes {
		if texts[i], err = describer.Description(node); err != nil {
			return nil, err
		}
	}
	return json.Marshal(texts)
}

func nth[H any](nodes []H, i int) []H {
	if i < 0 {
		i += len(nodes)
	}
	if i < 0 || i >= len(nodes) {
		return nil
	}
	return nodes[i : i+1]
}

func descend[H any](dom DOM[H], roots []H, step Step) (all []H, err error) {
	for _, root := range roots {
		var found []H
		if step.Role != "" {
			found, err = dom.ByRole(root, step.Role, step.Name)
		} else {
			found, err = dom.Select(root, step.Select)
		}
		if err != nil {
			return nil, err
		}
		all = slices.Concat(all, found)
	}
	return all, nil
}

// Match reports whether text is the pattern, in which * stands for any run of
// characters. Runs of white space count as one space, and none at either end.
func Match(pattern, text string) bool {
	text = Squeeze(text)
	parts := strings.Split(Squeeze(pattern), "*")
	text, ok := strings.CutPrefix(text, parts[0])
	if !ok || len(parts) == 1 {
		return ok && text == ""
	}
	for _, part := range parts[1 : len(parts)-1] {
		if _, text, ok = strings.Cut(text, part); !ok {
			return false
		}
	}
	return strings.HasSuffix(text, parts[len(parts)-1])
}

// Squeeze trims text and turns each run of white space into one space.
func Squeeze(text string) string { return strings.Join(strings.Fields(text), " ") }
