package dom

import (
	"unicode/utf16"

	"github.com/maxence-charriere/go-app/v10/pkg/app"
)

const textNode = 3

// Morph makes a node like another, of which it may take parts, and returns it or what
// has replaced it. What is alike stays in place, with its focus, scroll and selection.
func Morph(node, like app.Value) app.Value {
	if node.Get("nodeType").Int() == textNode && like.Get("nodeType").Int() == textNode {
		was, now := units(node.Get("data").String()), units(like.Get("data").String())
		same := 0
		for same < min(len(was), len(now)) && was[same] == now[same] {
			same++
		}
		node.Call("replaceData", same, len(was)-same, like.Call("substringData", same, len(now)))
		return node
	}
	if !node.Call("cloneNode").Call("isEqualNode", like.Call("cloneNode")).Bool() {
		node.Call("replaceWith", like)
		return like
	}
	MorphChildren(node, like)
	return node
}

// MorphChildren is Morph for the children alone.
func MorphChildren(node, like app.Value) {
	have, want := node.Get("childNodes"), like.Get("childNodes")
	// Text that grows changes at its end, so that is tried first: each step here is a call
	// out of wasm, while the browser compares a whole tree in one.
	from := min(have.Length(), want.Length())
	for from > 0 && !have.Index(from-1).Call("isEqualNode", want.Index(from-1)).Bool() {
		from--
	}
	if morphFrom(from, node, like); from > 0 && !node.Call("isEqualNode", like).Bool() {
		morphFrom(0, node, like)
	}
}

func morphFrom(from int, node, like app.Value) {
	have, want := node.Get("childNodes"), like.Get("childNodes")
	had, count := have.Length(), want.Length()
	for i := from; i < count; i++ {
		if next := want.Index(i); i >= had {
			node.Call("append", next.Call("cloneNode", true))
		} else if child := have.Index(i); !child.Call("isEqualNode", next).Bool() {
			Morph(child, next.Call("cloneNode", true))
		}
	}
	for range had - count {
		node.Get("lastChild").Call("remove")
	}
}

// units returns text as the DOM counts it.
func units(text string) []uint16 { return utf16.Encode([]rune(text)) }
