// Finds packets of three bytes in a stream. Only the first byte of a packet must have bit 3 set.
module parser (
    input  wire       clk,
    input  wire       rst,
    input  wire [7:0] data,
    output wire       complete
);
  reg [1:0] bytes;

  always @(posedge clk) begin
    if (rst) bytes <= 0;
    else if (bytes == 0 || bytes == 3) bytes <= data[3];
    else bytes <= bytes + 1;
  end

  assign complete = bytes == 3;
endmodule
