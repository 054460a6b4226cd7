// Wasm is the console's entry point in the browser.
package main

import (
	"runtime/debug"

	"github.com/interlock/interlock/web/console"
	"github.com/interlock/interlock/web/live"
)

func main() {
	// The heap is a few megabytes, and by default would be collected every few renders.
	debug.SetGCPercent(400)
	live.Run(console.New())
}
