package secret

import (
	"slices"
	"strings"
)

// passwordFlag is a flag whose name does not say that it takes a password, so the program must.
type passwordFlag struct {
	flag     string
	programs string // separated by spaces; "login" stands for "docker login" and its like
	attached bool   // the value must touch the flag
	// separator, if there is one, stands between a user's name and the password.
	separator string
}

var passwordFlags = [...]passwordFlag{
	{flag: "-p", programs: "mysql mysqldump mysqladmin mysqlimport mysqlsh mariadb mariadb-dump 7z 7za rar unrar", attached: true},
	{flag: "-p", programs: "sshpass login mongo mongosh mongodump mongorestore mongoexport mongoimport cqlsh cypher-shell rabbitmqadmin"},
	{flag: "-P", programs: "sqlcmd bcp ipmitool zip unzip mosquitto_pub mosquitto_sub"},
	{flag: "-a", programs: "redis-cli valkey-cli"},
	{flag: "-w", programs: "ldapsearch ldapadd ldapmodify ldapdelete ldapwhoami"},
	{flag: "-a", programs: "http https xh", separator: ":"},
	{flag: "--auth", programs: "http https xh", separator: ":"},
	{flag: "-u", programs: "curl", separator: ":"},
	{flag: "-U", programs: "curl", separator: ":"},
	{flag: "--user", programs: "curl", separator: ":"},
	{flag: "--proxy-user", programs: "curl", separator: ":"},
	{flag: "-u", programs: "lftp", separator: ","},
	{flag: "-U", programs: "smbclient rpcclient", separator: "%"},
}

// find returns the password that is given to the flag which follows the space at an offset.
func (f passwordFlag) find(text string, space int) (Secret, bool) {
	at := space + len(" ")
	if !strings.HasPrefix(text[at:], f.flag) {
		return Secret{}, false // -p is not -P
	}
	start := at + len(f.flag)
	apart := strings.HasPrefix(text[start:], " ") || strings.HasPrefix(text[start:], "=")
	if apart && f.attached || !apart && strings.HasPrefix(f.flag, "--") {
		return Secret{}, false
	}
	if apart {
		start++
	}
	start = afterQuote(text, start)
	value, length := valueAt(text, start)
	if f.separator == "" {
		if !isGivenPassword(value) || !f.followsProgram(text[:at]) {
			return Secret{}, false
		}
		return secretAt(text, start, aPassword), true
	}
	user, password, ok := strings.Cut(value, f.separator)
	if !ok || strings.HasPrefix(password, "//") {
		// Some services take a key as the name, with no password.
		bareKey := strings.HasPrefix(text[start+len(value):], ":") && isSecretValue(value, false, true)
		return Secret{start, start + len(value), aKey}, bareKey && f.followsProgram(text[:at])
	}
	// A random password needs no program to give it away.
	random := f.separator == ":" && isSecretValue(password, true, true) && (apart || f.followsProgram(text[:at]))
	found := random || password != user && isGivenPassword(password) && f.followsProgram(text[:at])
	return Secret{start + len(user) + len(f.separator), start + length, aPassword}, found
}

// followsProgram reports that a text ends inside a call of one of the flag's programs.
// Beside flags and their values, a call has few words, which tells it from a sentence that names the program.
func (f passwordFlag) followsProgram(text string) bool {
	const maxOperands = 1
	command := strings.ReplaceAll(text[max(0, len(text)-maxValue):], "\\\n", " ")
	words := strings.Fields(command[strings.LastIndexAny(command, "\n`|;(")+1:])
	programs := strings.Fields(f.programs)
	operands := 0
	for i, word := range slices.Backward(words) {
		program := strings.TrimLeft(word[strings.LastIndexByte(word, '/')+1:], `"'`)
		if slices.Contains(programs, program) {
			return i == 0 || words[i-1] != f.flag // in "cargo test -p login", it is a package
		}
		isFlagOrValue := word[0] == '-' || i > 0 && words[i-1][0] == '-' || strings.ContainsAny(word, `"'`)
		if !isFlagOrValue {
			operands++
		}
		if operands > maxOperands || word == "&&" || word == "mkdir" {
			return false
		}
	}
	return false
}

const echo = "echo "

// pipedValue finds the password in "echo password | docker login --password-stdin".
func pipedValue(text string, at int) (Secret, bool) {
	start := at + len(echo)
	if strings.HasPrefix(text[start:], "-n ") {
		start += len("-n ")
	}
	start = afterQuote(text, start)
	value, length := valueAt(text, start)
	rest, _, _ := strings.Cut(text[start+length:min(len(text), start+length+maxValue)], "\n")
	piped := strings.HasPrefix(strings.TrimLeft(rest, `\"' `), "|") && containsAny(rest, "--password-stdin", "--with-token", "sudo -S")
	if !piped || !isGivenPassword(value) {
		return Secret{}, false
	}
	return secretAt(text, start, aPassword), true
}

// afterQuote passes an opening quote, which JSON may have escaped.
func afterQuote(text string, at int) int {
	for _, quote := range [...]string{`"`, `'`, `\"`} {
		if strings.HasPrefix(text[at:], quote) {
			return at + len(quote)
		}
	}
	return at
}
