use core::marker::PhantomData;

/// A device's register, or a cell of its memory, of the width of `T`.
#[derive(Clone, Copy)]
pub struct Register<T>(usize, PhantomData<T>);

impl<T: Copy> Register<T> {
    /// The machine's RAM starts here, and its devices lie below.
    const RAM: usize = 0x8000_0000;

    pub const fn at(address: usize) -> Self {
        assert!(address < Self::RAM && address.is_multiple_of(align_of::<T>()));
        Self(address, PhantomData)
    }

    pub fn read(self) -> T {
        // SAFETY: the address is aligned and outside any Rust allocation, and `T` is an integer.
        unsafe { (self.0 as *const T).read_volatile() }
    }

    pub fn write(self, value: T) {
        // SAFETY: as in `read`.
        unsafe { (self.0 as *mut T).write_volatile(value) }
    }
}
