/* bcryptprimitives.dll, which Wine 8 lacks. No program in Rust, such as Ruff, starts without it. */
#include <windows.h>
#include <ntsecapi.h>

__declspec(dllexport) BOOL WINAPI ProcessPrng(BYTE *bytes, SIZE_T count) {
    return RtlGenRandom(bytes, count);
}
