package api

// DriverLibrary is the name under which the system finds the driver.
const DriverLibrary = "libcuda.so.1"
