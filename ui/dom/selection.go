package dom

import (
	"slices"
	"strings"
	"unicode"

	"github.com/maxence-charriere/go-app/v10/pkg/app"
)

func selection() app.Value { return Document().Call("getSelection") }

// Selected reports whether any of what is in a node is selected.
func Selected(node app.Value) bool {
	s := selection()
	if s.Get("rangeCount").Int() == 0 {
		return false
	}
	// Selection.isCollapsed would have the page laid out.
	r := s.Call("getRangeAt", 0)
	return !r.Get("collapsed").Bool() && r.Call("intersectsNode", node).Bool()
}

// KeepSelection notes what is selected in an element that is about to be redrawn. If that
// moves the selection, restore puts it back on the same words, or what is left of them.
func KeepSelection(root app.Value) (restore func()) {
	s := selection()
	selected := func() app.Value { return s.Call("getRangeAt", 0).Call("toString") }
	words, text := selected(), root.Get("textContent")
	type end struct {
		node           app.Value
		offset, inRoot int
	}
	var ends [2]end
	for i, name := range []string{"anchor", "focus"} {
		e := end{s.Get(name + "Node"), s.Get(name + "Offset").Int(), -1}
		if root.Call("contains", e.node).Bool() {
			before := Document().Call("createRange")
			before.Call("setStart", root, 0)
			before.Call("setEnd", e.node, e.offset)
			e.inRoot = len(units(before.Call("toString").String()))
		}
		ends[i] = e
	}
	return func() {
		if s.Get("rangeCount").Int() > 0 && selected().Equal(words) || !root.Get("isConnected").Bool() {
			return
		}
		was, now := units(text.String()), units(root.Get("textContent").String())
		for i, e := range ends {
			if e.inRoot >= 0 {
				ends[i].node, ends[i].offset = locate(root, follow(was, now, e.inRoot))
			}
		}
		s.Call("setBaseAndExtent", ends[0].node, ends[0].offset, ends[1].node, ends[1].offset)
	}
}

// follow returns where a place in a text has got to, now that marks such as ** have
// gone from it, or white space has come.
func follow(was, now []uint16, place int) (moved int) {
	for i := 0; i < place && moved < len(now); {
		switch {
		case was[i] == now[moved]:
			i, moved = i+1, moved+1
		case now[moved] == '\n':
			moved++
		default:
			i++
		}
	}
	return moved
}

// locate returns the node and offset of a place in an element's textContent.
func locate(node app.Value, place int) (app.Value, int) {
	for child := node.Get("firstChild"); child.Truthy(); {
		next, length := child.Get("nextSibling"), textLength(child)
		if place < length || !next.Truthy() {
			node, child, place = child, child.Get("firstChild"), min(place, length)
		} else {
			child, place = next, place-length
		}
	}
	return node, place
}

// textLength boxes the text, to count it without copying it into wasm.
func textLength(node app.Value) int {
	return app.Window().Call("Object", node.Get("textContent")).Length()
}

// Find returns a Range for each of the first few places in an element's text at which
// one of some words stands, whatever its case.
func Find(root app.Value, words []string, limit int) (ranges []app.Value) {
	lower := func(s string) string { return strings.Map(unicode.ToLower, s) }
	text := lower(root.Get("textContent").String())
	var found [][2]int
	for _, word := range words {
		word, rest, at := lower(word), text, 0
		for range limit {
			before, after, ok := strings.Cut(rest, word)
			if !ok {
				break
			}
			start := at + len(units(before))
			rest, at = after, start+len(units(word))
			found = append(found, [2]int{start, at})
		}
	}
	slices.SortFunc(found, func(a, b [2]int) int { return a[0] - b[0] })
	for _, match := range found[:min(len(found), limit)] {
		r := Document().Call("createRange")
		node, offset := locate(root, match[0])
		r.Call("setStart", node, offset)
		node, offset = locate(root, match[1]-1)
		r.Call("setEnd", node, offset+1)
		ranges = append(ranges, r)
	}
	return ranges
}
