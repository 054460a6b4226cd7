//go:build js

// Hello reads storage, replaces the shell's text, and panics when asked.
package main

import "syscall/js"

func main() {
	js.Global().Get("localStorage").Get("length").Int()
	js.Global().Get("sessionStorage").Call("getItem", "state")
	js.Global().Get("document").Call("querySelector", "h1").Set("textContent", "Running")
	js.Global().Set("crash", js.FuncOf(func(js.Value, []js.Value) any { panic("asked to") }))
	select {}
}
