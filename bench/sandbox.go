//go:build !js

package main

func commands(*run) []func() { return nil }

func agents(*run) []func() { return nil }
