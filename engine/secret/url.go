package secret

import (
	"cmp"
	"strings"
)

const aPasswordInURL = "a password in a URL"

const afterScheme = "://"

// urlLogin finds the credential between a URL's "://" and its "@".
func urlLogin(text string, at int) (Secret, bool) {
	at += len(afterScheme)
	login, host, ok := splitLogin(text[at:min(len(text), at+maxValue)])
	if !ok {
		return Secret{}, false
	}
	user, password, _ := strings.Cut(login, ":")
	if isTokenAsUser(user, password, host) {
		return Secret{at, at + len(user), cmp.Or(vendorKind(user), "a token in a URL")}, true
	}
	if len(password) < 4 || password == user || isReference(password) && !isRandomWithSlash(password) {
		return Secret{}, false
	}
	if isDummy(password) || isStockPassword(password) || containsAny(host, "localhost", "127.0.0.1") && !looksRandom(password) {
		return Secret{}, false
	}
	end := at + len(login)
	return Secret{end - len(password), end, aPasswordInURL}, true
}

// splitLogin splits what follows "://" at the "@" that ends the login.
func splitLogin(url string) (login, host string, ok bool) {
	if end := strings.IndexAny(url, " \n\t\"`"); end >= 0 {
		url = url[:end]
	}
	authority, _, _ := strings.Cut(url, "/")
	split := strings.LastIndexByte(authority, '@')
	_, password, _ := strings.Cut(authority, ":")
	afterPort := strings.TrimLeft(password, "0123456789")
	if strings.HasPrefix(afterPort, "?") || strings.HasPrefix(afterPort, "#") {
		return "", "", false // the @ is in a query
	}
	if split >= 0 {
		return authority[:split], authority[split+1:], true
	}
	// People paste passwords without escaping their slashes. After a port, though, a slash starts the path.
	login, host, ok = strings.Cut(url, "@")
	_, password, _ = strings.Cut(login, ":")
	return login, host, ok && afterPort != "" && !strings.HasPrefix(url, "[") && isRandomWithSlash(password)
}

func isRandomWithSlash(password string) bool {
	return strings.Contains(password, "/") && isSecretValue(strings.ReplaceAll(password, "/", ""), true, true)
}

// isTokenAsUser reports a login such as "TOKEN@" or "TOKEN:x-oauth-basic@". The key in a Sentry address is public.
func isTokenAsUser(user, password, host string) bool {
	filler := len(password) < 2 || strings.HasPrefix(password, "x-oauth") || password == "api_token"
	if !filler || len(user) < 20 || strings.Contains(host, "sentry") || strings.ContainsAny(user, "?#") {
		return false
	}
	return isSecretValue(user, false, true) || isRandomUUID(user)
}

// loginForm is a connection string without "://".
type loginForm struct {
	opener, separator string
	follows           bool // the opener comes after the login
}

var loginForms = [...]loginForm{
	{"@tcp(", ":", true},
	{"oracle:thin:", "/", false},
	{"sqlplus ", "/", false},
}

// find returns the password in "name:password@tcp(host)" or "sqlplus name/password@host".
func (f loginForm) find(text string, at int) (Secret, bool) {
	start := at + len(f.opener)
	login, _ := valueAt(text, start)
	login, _, _ = strings.Cut(login, "@")
	if f.follows {
		before := text[max(0, at-maxValue):at]
		login = before[strings.LastIndexAny(before, " \t\n\"'`=(")+1:]
		start = at - len(login)
	}
	_, password, _ := strings.Cut(login, f.separator)
	end := start + len(login)
	return Secret{end - len(password), end, aPassword}, isGivenPassword(password)
}
