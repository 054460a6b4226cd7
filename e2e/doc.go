// Package e2e tests the real binary, from a real browser. It has only tests.
//
//	go test ./e2e
//	go test ./e2e -run Gate -browser firefox
//	go test ./e2e -run Gate -browser webkit
//	go test ./e2e -run Orca -tags orca
package e2e
