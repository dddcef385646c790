package api

// DriverLibrary is the name under which the system finds the driver.
const DriverLibrary = "nvcuda.dll"
