package object

import "strings"

// Minified names are numbered, and compile and link take them from this one alphabet. It is in
// order of how common each letter is in JavaScript, which helps gzip.
const (
	firstLetters = "etnrioasulcdfphmgvybxwSCkETAMPRIDLNOjFzBUVqHGWK_$XYJQZ"
	laterLetters = firstLetters + "0123456789"
)

var commonNames = func() (names [1024]string) {
	for i := range names {
		names[i] = spell(i)
	}
	return names
}()

// ShortName returns the minified name with the given number. It may be a reserved word.
func ShortName(number int) string {
	if number < len(commonNames) {
		return commonNames[number]
	}
	return spell(number)
}

// OneLetterNames is how many of the minified names have one letter.
const OneLetterNames = len(firstLetters)

func spell(number int) string {
	name := []byte{firstLetters[number%len(firstLetters)]}
	for number /= len(firstLetters); number > 0; number /= len(laterLetters) {
		number--
		name = append(name, laterLetters[number%len(laterLetters)])
	}
	return string(name)
}

var reserved = func() map[string]bool {
	words := map[string]bool{}
	for word := range strings.FieldsSeq(`break case catch class const continue debugger default delete do else enum
		export extends false finally for function if import in instanceof new null return super switch this throw
		true try typeof var void while with implements interface let package private protected public static yield
		await arguments eval undefined NaN Infinity`) {
		words[word] = true
	}
	return words
}()

// IsReserved reports whether no variable may have this name in a module.
func IsReserved(name string) bool { return len(name) > 1 && reserved[name] }

// NameHash is the 32-bit FNV-1a hash by which parts list their inner names.
func NameHash(name string) uint32 {
	hash := uint32(2166136261)
	for i := range len(name) {
		hash = (hash ^ uint32(name[i])) * 16777619
	}
	return hash
}

// StartsUpper reports whether a name starts with a capital, as a React component's does.
func StartsUpper(name string) bool { return name != "" && 'A' <= name[0] && name[0] <= 'Z' }

// HostParameters are what Node passes to CommonJS besides exports and module.
var HostParameters = []string{"require", "__filename", "__dirname"}

// HostRequire is webpack's name for a require() that is left to the host.
const HostRequire = "__non_webpack_require__"

// NamesHostRequire reports whether a reference to a global uses that function. Code that tests for it
// finds none, as in Node, and so goes on to a require() that is bundled.
func NamesHostRequire(global string, ref *Ref) bool {
	return global == HostRequire && ref.Reads(0) && ref.Role != Typeof
}

// NamesMain reports whether a member of a global is the module that Node was started on.
func NamesMain(global, member string) bool {
	return global == "require" && member == "main" || global == "process" && member == "mainModule"
}
