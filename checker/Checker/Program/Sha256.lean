/-! # SHA-256, as in FIPS 180-4. It names a class in what is printed, and no proof relies on it. -/
namespace Certify.Sha256

def primes (count : Nat) : List Nat :=
  ((List.range' 2 310).filter fun n => (List.range' 2 (n - 2)).all (n % · != 0)).take count

/-- The first 32 bits of the fractional part of a root of `n`. -/
def rootBits (degree n : Nat) : UInt32 :=
  let scaled := n <<< (32 * degree)
  let raise (bit root : Nat) := if (root + 2 ^ bit) ^ degree ≤ scaled then root + 2 ^ bit else root
  ((List.range 40).foldr raise 0).toUInt32

@[inline] def rotate (word count : UInt32) : UInt32 := word >>> count ||| word <<< (32 - count)

def schedule (bytes : ByteArray) (start : Nat) : Array UInt32 := Id.run do
  let mut words : Array UInt32 := .emptyWithCapacity 64
  for i in [0:16] do
    let byte (j : Nat) := bytes[start + 4 * i + j]!.toUInt32
    words := words.push (byte 0 <<< 24 ||| byte 1 <<< 16 ||| byte 2 <<< 8 ||| byte 3)
  for i in [16:64] do
    let early := words[i - 15]!
    let late := words[i - 2]!
    words := words.push <| words[i - 16]! + words[i - 7]! +
      (rotate early 7 ^^^ rotate early 18 ^^^ early >>> 3) +
      (rotate late 17 ^^^ rotate late 19 ^^^ late >>> 10)
  return words

/-- The rounds from number `i` on, with the eight working variables. -/
def rounds (constants words : Array UInt32) (i : Nat) (a b c d e f g h : UInt32) : Array UInt32 :=
  if i < 64 then
    let first := h + (rotate e 6 ^^^ rotate e 11 ^^^ rotate e 25) + (e &&& f ^^^ ~~~e &&& g) +
      constants[i]! + words[i]!
    let second := (rotate a 2 ^^^ rotate a 13 ^^^ rotate a 22) + (a &&& b ^^^ a &&& c ^^^ b &&& c)
    rounds constants words (i + 1) (first + second) a b c (d + first) e f g
  else #[a, b, c, d, e, f, g, h]

def pad (message : ByteArray) : ByteArray :=
  let zeros : List UInt8 := List.replicate ((119 - message.size % 64) % 64) 0
  let length := (List.range 8).reverse.map fun i => ((8 * message.size) >>> (8 * i)).toUInt8
  message ++ (0x80 :: zeros ++ length).toByteArray

/-- The digest, in hexadecimal. -/
def digest (message : ByteArray) : String := Id.run do
  let constants := ((primes 64).map (rootBits 3)).toArray
  let bytes := pad message
  let mut s := ((primes 8).map (rootBits 2)).toArray
  for block in [0:bytes.size / 64] do
    let words := schedule bytes (64 * block)
    let mixed := rounds constants words 0 s[0]! s[1]! s[2]! s[3]! s[4]! s[5]! s[6]! s[7]!
    s := s.zipWith (· + ·) mixed
  return String.join (s.toList.map (·.toBitVec.toHex))

end Certify.Sha256
