//go:build !js

package main

func specs(*run) []func() { return nil }
