//go:build !js

package host

type sessionWriting struct{}

type projectWriting struct{}

type writingStore interface{}
