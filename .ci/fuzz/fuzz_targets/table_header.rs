//! Any header fields, under a right checksum and with the right length, open or fail cleanly.

#![no_main]

use fewest::{Board, Case, Damage, Oracle, Table};

libfuzzer_sys::fuzz_target!(|fields: &[u8]| {
    assert!(Table::from_bytes(fields.to_vec()).is_err() || fields.len() > 4096);

    let mut file = [b"\x89FEWEST\n\x01\0\0\0", fields].concat();
    file.resize(4092, 0);
    file.extend(crc32fast::hash(&file).to_le_bytes());
    let error = Table::from_bytes(file.clone()).unwrap_err();
    if let &Damage::Length { expected: length @ ..100_000, .. } = error.damage() {
        file.resize(length as usize, 0);
        let table = Table::from_bytes(file).unwrap();
        let _ = (table.verify(|_, _| {}), table.histogram());
        let first: Board = table.spec().boards().next().unwrap();
        let _ = Oracle::with_table(table).path(Case::pair(first, first));
    }
});
