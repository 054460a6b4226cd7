//go:build !unix && !js

package main

// The scripted agent runs only on Unix.
func agents(*run) []func() { return nil }
