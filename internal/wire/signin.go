package wire

import (
	"crypto/hmac"
	"crypto/sha256"
	"crypto/subtle"
	"encoding/hex"
	"slices"
	"strconv"
	"time"
)

// Hello is a connection's first request. The result is a Challenge. On an error, here
// or to the SignIn that follows, the host closes the connection.
type Hello struct {
	// Release must be the release that the host serves.
	Release string `json:"release"`
	Nonce   string `json:"nonce"`
}

// Challenge is the host's proof of itself. Whatever takes its port while it is down
// has none, and so is told nothing.
type Challenge struct {
	Nonce string `json:"nonce"`
	// Age is how long the host has had the port. A connection that is older may be to
	// something that had the port before, and now passes the host's words on.
	Age time.Duration `json:"age"`
	// Proofs has one for each secret and key that would sign in.
	Proofs []string `json:"proofs"`
}

// SignIn is a connection's second request. The result is a Welcome.
type SignIn struct {
	// Secret is the browser's own, from an earlier Welcome. Key is from a sign-in link,
	// and counts only when Secret does not. Both are masked.
	Secret string `json:"secret,omitempty"`
	Key    string `json:"key,omitempty"`
	View   View   `json:"view"`
}

// Welcome carries the browser's new secret, when it signed in with a key.
type Welcome struct {
	Secret string `json:"secret,omitempty"`
	Mark   Mark   `json:"mark"`
}

// HashOf is all that the host keeps of a secret.
func HashOf(secret string) string {
	sum := sha256.Sum256([]byte(secret))
	return hex.EncodeToString(sum[:])
}

// Handshake is what both ends of one connection know. As in SCRAM (RFC 5802), a secret's
// hash is enough to be the host, and only the secret itself signs in.
type Handshake struct {
	Origin    string
	Hello     Hello
	Challenge Challenge
}

func (h Handshake) mac(purpose, hash string) []byte {
	mac := hmac.New(sha256.New, []byte(hash))
	// The browser's nonce is last, since it alone can hold a line break.
	mac.Write([]byte(purpose + "\n" + h.Origin + "\n" + h.Challenge.Nonce + "\n" + strconv.FormatInt(int64(h.Challenge.Age), 10) + "\n" + h.Hello.Nonce))
	return mac.Sum(nil)
}

// Proof shows that the host has a hash.
func (h Handshake) Proof(hash string) string { return hex.EncodeToString(h.mac("host", hash)[:16]) }

// Proves reports whether the host has shown that it knows a secret.
func (h Handshake) Proves(secret string) bool {
	return secret != "" && slices.Contains(h.Challenge.Proofs, h.Proof(HashOf(secret)))
}

// Mask hides a secret, so that it is of use only to the host, and on this connection.
func (h Handshake) Mask(secret string) string {
	return hex.EncodeToString(h.xor([]byte(secret), HashOf(secret)))
}

// Unmask returns the secret, if it is one of those with these hashes.
func (h Handshake) Unmask(masked string, hashes []string) string {
	data, _ := hex.DecodeString(masked) // what is malformed matches nothing
	for _, hash := range hashes {
		if secret := string(h.xor(data, hash)); len(data) > 0 && HashOf(secret) == hash {
			return secret
		}
	}
	return ""
}

func (h Handshake) xor(data []byte, hash string) []byte {
	pad := h.mac("browser", hash)
	return pad[:subtle.XORBytes(pad, pad, data)]
}
