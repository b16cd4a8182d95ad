//! Turns the bytes of an input or of a solver's output into text, however they are cut into reads.

use encoding_rs::{Encoding, UTF_8};

/// DOS tools end a text file with this character.
pub(crate) const CONTROL_Z: char = '\u{1a}';

/// Reads UTF-8, or UTF-16 after its byte order mark. Invalid bytes become U+FFFD, so that a title in
/// a legacy encoding can be skipped like any other.
#[derive(Debug)]
pub(crate) struct Decoder(encoding_rs::Decoder);

impl Default for Decoder {
    fn default() -> Self {
        Self(UTF_8.new_decoder())
    }
}

impl Decoder {
    /// Appends the characters that these bytes complete.
    pub(crate) fn decode(&mut self, bytes: &[u8], text: &mut String) {
        self.append(bytes, false, text);
    }

    /// Appends U+FFFD if the input has ended inside a character.
    pub(crate) fn finish(&mut self, text: &mut String) {
        self.append(&[], true, text);
        // A finished decoder panics if it is used, and a caller may look for the end again.
        self.0 = self.encoding().new_decoder_without_bom_handling();
    }

    /// The encoding that the first bytes have shown.
    pub(super) fn encoding(&self) -> &'static Encoding {
        self.0.encoding()
    }

    /// Whether ASCII bytes would now come out unchanged, so that they need not pass through here.
    pub(crate) fn passes_ascii(&self) -> bool {
        self.0.latin1_byte_compatible_up_to(&[]).is_some()
    }

    fn append(&mut self, bytes: &[u8], is_last: bool, text: &mut String) {
        let room = self.0.max_utf8_buffer_length(bytes.len());
        text.reserve(room.expect("one read is far smaller than the address space"));
        // With this much room, every byte is taken.
        let _ = self.0.decode_to_string(bytes, text, is_last);
    }
}
