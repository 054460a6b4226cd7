//go:build !js

package site

import (
	"bytes"
	"testing"
)

func TestNetHTTPIsLeftOutUnlessTheProgramUsesIt(t *testing.T) {
	for pkg, uses := range map[string]bool{"./testdata/hello": false, "../../examples/minimal": true} {
		p, err := compile(t.Context(), pkg, "")
		if err != nil {
			t.Fatal(err)
		}
		if linked := bytes.Contains(p.Wasm, []byte("crypto/internal/fips140/nistec")); linked != uses {
			t.Errorf("%s: TLS is linked: %v", pkg, linked)
		}
	}
}
